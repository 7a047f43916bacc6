//! What miniquad lacks on X11: a minimum size, and dropped files.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// In units of four bytes.
const MAX_PROPERTY_LENGTH: u32 = 1 << 16;

pub(super) struct X11Window {
    connection: RustConnection,
    id: Window,
    selection: Atom,
    /// Miniquad must read a drop first, so it is taken one frame later.
    has_seen_drop: bool,
}

impl X11Window {
    /// Miniquad does not say which window is ours, so it is opened under a title that no other has.
    pub fn find(unique_title: &str, title: &str, [width, height]: [i32; 2]) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let [name, text, selection] =
            ["_NET_WM_NAME", "UTF8_STRING", "XdndSelection"].map(|name| atom(&connection, name));
        let (name, text, selection) = (name?, text?, selection?);
        let (mut windows, mut at) = (vec![connection.setup().roots[screen].root], 0);
        let id = loop {
            let window = *windows.get(at)?;
            if property(&connection, window, name, false).is_some_and(|held| held == unique_title.as_bytes()) {
                break window;
            }
            windows.extend(connection.query_tree(window).ok()?.reply().map(|tree| tree.children).unwrap_or_default());
            at += 1;
        };
        for key in
            [name, AtomEnum::WM_NAME.into(), AtomEnum::WM_ICON_NAME.into(), atom(&connection, "_NET_WM_ICON_NAME")?]
        {
            connection.change_property8(PropMode::REPLACE, id, key, text, title.as_bytes()).ok()?;
        }
        WmSizeHints { min_size: Some((width, height)), ..WmSizeHints::new() }.set_normal_hints(&connection, id).ok()?;
        connection.flush().ok()?;
        Some(Self { connection, id, selection, has_seen_drop: false })
    }

    /// Miniquad fetches the URI list, but misreads it as paths.
    pub fn dropped_file(&mut self) -> Option<PathBuf> {
        let is_ready = std::mem::take(&mut self.has_seen_drop);
        let list = property(&self.connection, self.id, self.selection, is_ready).filter(|list| !list.is_empty())?;
        self.has_seen_drop = !is_ready;
        if !is_ready {
            return None;
        }
        self.finish_drop();
        first_path(&list)
    }

    fn finish_drop(&self) -> Option<()> {
        let source = self.connection.get_selection_owner(self.selection).ok()?.reply().ok()?.owner;
        let [finished, copy] = ["XdndFinished", "XdndActionCopy"].map(|name| atom(&self.connection, name));
        let event = ClientMessageEvent::new(32, source, finished?, [self.id, 1, copy?, 0, 0]);
        // With no owner, the event would go to the window under the pointer.
        self.connection
            .send_event(false, Some(source).filter(|&source| source != 0)?, EventMask::NO_EVENT, event)
            .ok()?;
        self.connection.flush().ok()
    }
}

fn atom(connection: &RustConnection, name: &str) -> Option<Atom> {
    Some(connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
}

fn property(connection: &RustConnection, window: Window, key: Atom, delete: bool) -> Option<Vec<u8>> {
    Some(connection.get_property(delete, window, key, AtomEnum::ANY, 0, MAX_PROPERTY_LENGTH).ok()?.reply().ok()?.value)
}

/// The first local path in a `text/uri-list`.
fn first_path(list: &[u8]) -> Option<PathBuf> {
    let address = list.split(|&byte| byte == b'\n').find_map(|line| line.trim_ascii().strip_prefix(b"file://"))?;
    let path = &address[address.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_encoding::percent_decode(path).collect()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_list_gives_its_first_file() {
        let list = b"# dragged\r\nfile://desk/my%20worlds/caf%C3%A9.json\r\nfile:///b.json\r\n";
        assert_eq!([first_path(list), first_path(b"https://a/b")], [Some("/my worlds/café.json".into()), None]);
    }
}
