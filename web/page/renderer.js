// Draws the program's frames with WebGL. It is done here and not in the worker, where some browsers have no WebGL.
// All that the last frame needs is kept, so a lost context can simply be replaced.

const VERTEX_SHADER = `
attribute vec2 position, place;
attribute vec4 colour;
uniform vec2 size;
varying vec2 uv;
varying vec4 tint;
void main() {
  gl_Position = vec4((position / size - 0.5) * vec2(2, -2), 0, 1);
  uv = place;
  tint = colour;
}`;

const FRAGMENT_SHADER = `
precision highp float;
uniform sampler2D image;
varying vec2 uv;
varying vec4 tint;
void main() { gl_FragColor = tint * texture2D(image, uv); }`;

/** In bytes: a position and a place in the texture, as floats, and a colour. */
const VERTEX_SIZE = 20;
/** In milliseconds: between tries for a new context, and until the last picture is drawn again. */
const [CONTEXT_RETRY, REDRAW_AFTER] = [1000, 200];

/** @typedef {Omit<TextureUpdate, "pixels"> & { pixels: Uint8Array }} Upload */

/** One WebGL context, on a canvas of its own. */
class Surface {
  /** @type {Map<number, WebGLTexture>} */
  #textures = new Map();
  #size;

  /** @param {WebGLRenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    const program = gl.createProgram();
    for (const [kind, source] of new Map([[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#size = gl.getUniformLocation(program, "size");
    for (const target of [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER]) gl.bindBuffer(target, gl.createBuffer());
    ["position", "place", "colour"].forEach((name, at) => {
      const [attribute, isColour] = [gl.getAttribLocation(program, name), name === "colour"];
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, isColour ? 4 : 2, isColour ? gl.UNSIGNED_BYTE : gl.FLOAT, isColour, VERTEX_SIZE, 8 * at);
    });
    gl.getExtension("OES_element_index_uint");
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param {Upload} upload */
  upload({ id, size: [width, height], at, pixels }) {
    const { gl } = this;
    const texture = this.#textures.get(id) ?? gl.createTexture();
    this.#textures.set(id, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (at) return gl.texSubImage2D(gl.TEXTURE_2D, 0, at[0], at[1], width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, side, gl.CLAMP_TO_EDGE);
  }

  /** @param {number} id */
  free(id) {
    this.gl.deleteTexture(this.#textures.get(id) ?? null);
    this.#textures.delete(id);
  }

  /** @param {Frame} frame */
  draw({ size: [width, height], backdrop: [red, green, blue], calls, payload }) {
    const { gl } = this;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.SCISSOR_TEST);
    for (const { texture, clip: [left, top, right, bottom], scale, vertices, indices } of calls) {
      gl.scissor(left, height - bottom, right - left, bottom - top);
      gl.uniform2f(this.#size, width / scale, height / scale);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(texture) ?? null);
      gl.bufferData(gl.ARRAY_BUFFER, payload.subarray(...vertices), gl.STREAM_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, payload.subarray(...indices), gl.STREAM_DRAW);
      gl.drawElements(gl.TRIANGLES, (indices[1] - indices[0]) / 4, gl.UNSIGNED_INT, 0);
    }
  }
}

/**
 * After any input the program makes frames for a while, and in a paused world most are alike.
 * @param {Frame} frame
 * @param {Frame} last
 */
function looksTheSame(frame, last) {
  const [layout, lastLayout] = [frame, last].map(({ size, calls }) => JSON.stringify([size, calls]));
  if (frame.textures.length > 0 || layout !== lastLayout) return false;
  const [words, lastWords] = [frame, last].map(({ payload }) => new Int32Array(payload.buffer));
  return words.every((word, at) => word === lastWords[at]);
}

class Renderer {
  /** @type {Frame | undefined} */
  frame;
  /** @type {Surface | undefined} */
  #surface;
  /** @type {Map<number, Upload[]>} Each texture as a whole, and then the changes to it. */
  #uploads = new Map();
  #isDue = false;
  #hasChanged = false;
  #redraw = 0;

  /** Says whether the browser gave a context. */
  open() {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
    if (!gl || gl.isContextLost()) return false;
    // A tab in the background gets no animation frame, so it asks again only once it is seen.
    const reopen = () => requestAnimationFrame(() => (this.open() ? this.#draw() : setTimeout(reopen, CONTEXT_RETRY)));
    canvas.addEventListener("webglcontextlost", reopen);
    part("window").replaceChildren(canvas);
    this.#surface = new Surface(gl);
    for (const upload of [...this.#uploads.values()].flat()) this.#surface.upload(upload);
    return true;
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#hasChanged ||= !this.frame || !looksTheSame(frame, this.frame);
    this.frame = frame;
    for (const id of frame.freed) {
      this.#uploads.delete(id);
      this.#surface?.free(id);
    }
    for (const update of frame.textures) {
      const upload = { ...update, pixels: frame.payload.slice(...update.pixels) };
      if (upload.at) this.#uploads.get(upload.id)?.push(upload);
      else this.#uploads.set(upload.id, [upload]);
      this.#surface?.upload(upload);
    }
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      if (this.#hasChanged) this.#draw();
      this.#isDue = this.#hasChanged = false;
      sendToWorker({ kind: "shown" });
    });
  }

  sendScreenshot() {
    if (!this.frame || !this.#surface) return;
    const [{ gl }, [width, height]] = [this.#surface, this.frame.size];
    const pixels = new Uint8Array(4 * width * height);
    this.#draw();
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    sendToProgram({ kind: "screenshot", width, height }, [pixels.buffer]);
  }

  #draw() {
    const draw = () => this.frame && this.#surface?.draw(this.frame);
    draw();
    // WebKitGTK can show a canvas one frame late, so the last frame is drawn twice.
    clearTimeout(this.#redraw);
    this.#redraw = setTimeout(() => requestAnimationFrame(draw), REDRAW_AFTER);
  }
}

const renderer = new Renderer();
