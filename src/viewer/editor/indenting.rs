use std::ops::Range;

use egui::TextBuffer;

pub(super) struct Indenting<'a>(pub &'a mut String);

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(['\t', ' ']).len()]
}

/// The indentation of the line after `line`.
fn indent_after(line: &str) -> String {
    let code = line.split("--").next().unwrap_or_default().trim_end();
    let words = || code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let opens = code.ends_with(['{', '('])
        || matches!(words().next_back(), Some("then" | "do" | "else" | "repeat"))
        || words().filter(|&word| word == "function").count() > words().filter(|&word| word == "end").count();
    let indent = indent_of(line);
    format!(
        "{indent}{}",
        if !opens {
            ""
        } else if indent.starts_with(' ') {
            "    "
        } else {
            "\t"
        }
    )
}

impl TextBuffer for Indenting<'_> {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        self.0
    }

    /// Returns how far the cursor moves.
    fn insert_text(&mut self, text: &str, char_index: usize) -> usize {
        let at = self.byte_index_from_char_index(char_index);
        let (above, line) = self.0[..at].rsplit_once('\n').unwrap_or(("", &self.0[..at]));
        if text == "\n" {
            return self.0.insert_text(&format!("\n{}", indent_after(line)), char_index);
        }
        let last = above.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let closes = matches!((line.trim_start(), text), ("en", "d") | ("els", "e") | ("unti", "l") | ("", "}"));
        let steps_out =
            (closes && line.starts_with('\t') && indent_of(line) == indent_after(last)).then(|| at - line.len());
        let moved = self.0.insert_text(&crate::viewer::platform::files::with_plain_line_ends(text), char_index);
        moved - steps_out.map(|tab| self.0.remove(tab)).iter().count()
    }

    fn delete_char_range(&mut self, char_range: Range<usize>) {
        self.0.delete_char_range(char_range);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_that_is_typed_flat_comes_out_indented() {
        let script = "return function(me) -- é\n\tif a(function() end) then\n\t\tb = {\n\t\t\t1,\n\t\t}\n\telseif c then\n\t\td()\n\tend\nend";
        let (mut text, mut cursor) = (String::new(), 0);
        for letter in script.chars().filter(|&letter| letter != '\t') {
            cursor += Indenting(&mut text).insert_text(&letter.to_string(), cursor);
        }
        assert_eq!(text, script);
    }
}
