// What Luau needs of C and C++ that Debian's libraries for WebAssembly leave out: exceptions, which Luau's errors
// are, a heap that is shared with Rust, and a start.
//
// The exceptions follow the Itanium C++ ABI, as LLVM adapts it to WebAssembly. Luau throws only classes with single
// inheritance, and never rethrows with a bare `throw;`.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <typeinfo>

extern "C" {

// ---- The heap

void* terrarium_allocate(size_t size);
void terrarium_free(void* block, size_t size);

// Rust wants to be told a block's size, so it stands in front of the block.
struct alignas(16) Block {
    size_t size;
};

void* malloc(size_t size) {
    size_t whole;
    if (__builtin_add_overflow(size, sizeof(Block), &whole)) return nullptr;
    auto block = static_cast<Block*>(terrarium_allocate(whole));
    if (!block) return nullptr;
    block->size = size;
    return block + 1;
}

void free(void* bytes) {
    if (!bytes) return;
    Block* block = static_cast<Block*>(bytes) - 1;
    terrarium_free(block, block->size + sizeof(Block));
}

void* calloc(size_t count, size_t each) {
    size_t size;
    void* bytes = __builtin_mul_overflow(count, each, &size) ? nullptr : malloc(size);
    return bytes ? memset(bytes, 0, size) : nullptr;
}

void* realloc(void* old, size_t size) {
    void* bytes = malloc(size);
    if (bytes && old) {
        size_t held = (static_cast<Block*>(old) - 1)->size;
        memcpy(bytes, old, held < size ? held : size);
        free(old);
    }
    return bytes;
}

void* aligned_alloc(size_t alignment, size_t size) { return alignment <= alignof(Block) ? malloc(size) : nullptr; }

int posix_memalign(void** place, size_t alignment, size_t size) { return !(*place = aligned_alloc(alignment, size)); }

void* __libc_malloc(size_t size) { return malloc(size); }
void* __libc_calloc(size_t count, size_t each) { return calloc(count, each); }
void __libc_free(void* bytes) { free(bytes); }

// ---- Exceptions

// Stands in front of a thrown object. A Rust panic starts with eight bytes of its own in place of `MARK`.
struct alignas(16) Thrown {
    static constexpr uint64_t MARK = 0x4c75617552756e00;
    uint64_t mark;
    const std::type_info* type;
    void* (*destroy)(void*);
    // The one that was being handled when this was caught.
    Thrown* outer;
};

static Thrown* handled;

// Compiled code fills in the first two before it calls the personality, and reads the third.
struct {
    uintptr_t landing_pad;
    const uint8_t* table;
    uintptr_t selector;
} __wasm_lpad_context;

asm(".tagtype __cpp_exception i32\n"
    ".weak __cpp_exception\n"
    "__cpp_exception:\n");

void* __cxa_allocate_exception(size_t size) noexcept {
    auto thrown = static_cast<Thrown*>(malloc(sizeof(Thrown) + size));
    if (!thrown) __builtin_trap();
    return thrown + 1;
}

void __cxa_free_exception(void* object) noexcept { free(static_cast<Thrown*>(object) - 1); }

void __cxa_throw(void* object, std::type_info* type, void* (*destroy)(void*)) {
    Thrown* thrown = static_cast<Thrown*>(object) - 1;
    *thrown = {Thrown::MARK, type, destroy, nullptr};
    __builtin_wasm_throw(0, thrown);
}

void* __cxa_begin_catch(void* exception) noexcept {
    auto thrown = static_cast<Thrown*>(exception);
    if (thrown->mark != Thrown::MARK) __builtin_trap();
    thrown->outer = handled;
    handled = thrown;
    return thrown + 1;
}

void __cxa_end_catch() {
    Thrown* thrown = handled;
    handled = thrown->outer;
    if (thrown->destroy) thrown->destroy(thrown + 1);
    free(thrown);
}

} // extern "C"

namespace {

intptr_t read_leb128(const uint8_t*& at, bool is_signed) {
    uintptr_t value = 0, shift = 0;
    uint8_t byte;
    do {
        byte = *at++;
        value |= uintptr_t(byte & 0x7f) << shift;
        shift += 7;
    } while (byte & 0x80);
    return is_signed && (byte & 0x40) && shift < 32 ? value | ~uintptr_t(0) << shift : value;
}

// The ABI's record of a class with one base.
struct DerivedType {
    const void* vtable;
    const char* name;
    const std::type_info* base;
};

const std::type_info* base_of(const std::type_info* type) {
    struct Base {};
    struct Derived : Base {};
    auto record = reinterpret_cast<const DerivedType*>(type);
    return record->vtable == reinterpret_cast<const DerivedType*>(&typeid(Derived))->vtable ? record->base : nullptr;
}

bool catches(const std::type_info* wanted, const Thrown* thrown) {
    if (thrown->mark != Thrown::MARK) return false;
    for (auto type = thrown->type; type; type = base_of(type)) {
        if (!wanted || *type == *wanted) return true;
    }
    return false;
}

// The number of the landing pad's first `catch` that takes the exception, or 0. The function's table has a header,
// an action for each landing pad, the chains of actions, and then the types, which are counted from its end.
uintptr_t select_catch(const uint8_t* at, uintptr_t landing_pad, const Thrown* thrown) {
    constexpr uint8_t OMITTED = 0xff;
    // Skips the base of landing pads, which WebAssembly omits.
    if (at += 2; at[-1] == OMITTED) return 0;
    intptr_t to_types = read_leb128(at, false);
    const uint8_t* types_end = at++ + to_types;
    intptr_t to_actions = read_leb128(at, false), action = 0;
    const uint8_t* actions = at + to_actions;
    for (uintptr_t pad = 0; pad <= landing_pad; pad++) {
        read_leb128(at, false);
        action = read_leb128(at, false);
    }
    for (at = action ? actions + action - 1 : nullptr; at;) {
        if (intptr_t number = read_leb128(at, true); number > 0) {
            const std::type_info* wanted;
            memcpy(&wanted, types_end - number * sizeof wanted, sizeof wanted);
            if (catches(wanted, thrown)) return number;
        }
        const uint8_t* link = at;
        intptr_t to_next = read_leb128(at, true);
        at = to_next ? link + to_next : nullptr;
    }
    return 0;
}

} // namespace

extern "C" int _Unwind_CallPersonality(void* exception) {
    auto& context = __wasm_lpad_context;
    context.selector = select_catch(context.table, context.landing_pad, static_cast<Thrown*>(exception));
    return 0;
}

// ---- Starting

// One of Luau's settings, which begins with its value.
namespace FInt {
extern int LuauRecursionLimit;
}

extern "C" void __wasm_call_ctors();

// Call before anything else.
extern "C" __attribute__((export_name("prepare_luau"))) void prepare_luau() {
    __wasm_call_ctors();
    // The usual 1,000 levels of nesting would overflow a browser's stack as they are parsed.
    FInt::LuauRecursionLimit = 300;
}
