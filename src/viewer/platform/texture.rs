use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::picture::Image;

pub(crate) fn upload(context: &Context, image: &Image) -> TextureHandle {
    let pixels = ColorImage::from_rgba_premultiplied([image.width, image.height], image.pixels.as_flattened());
    context.load_texture("picture", pixels, TextureOptions::LINEAR)
}
