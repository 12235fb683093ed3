//! Bounds what parsing costs. The parser takes about a hundred bytes for each token, so it gets one block at a time.

use std::ops::Range;

/// In one top-level block.
pub const MOST_IN_BLOCK: usize = 1_000_000;
/// In all the blocks of a file that are parsed. What is kept of them grows with this.
pub const MOST_IN_FILE: usize = 5_000_000;

const KEYWORDS: &[&str] = &[
    "resource",
    "data",
    "module",
    "variable",
    "output",
    "locals",
    "provider",
    "terraform",
    "import",
    "moved",
    "removed",
    "check",
    "ephemeral",
    "action",
    "run",
];

/// Counts words, numbers and punctuation other than quotes. Those in strings count too, since a string may be a template.
pub fn tokens(text: &str) -> usize {
    let (mut count, mut is_in_word) = (0, false);
    for byte in text.bytes() {
        let is_sign = byte.is_ascii_punctuation() && byte != b'_';
        let is_letter = !is_sign && !byte.is_ascii_whitespace();
        count += usize::from(is_sign && byte != b'"' || is_letter && !is_in_word);
        is_in_word = is_letter;
    }
    count
}

/// Cuts before each line that looks like the start of a top-level block. Such a line may also lie in a heredoc, a
/// comment or another block, which shows when the piece before it does not parse.
pub fn cut(text: &str) -> Vec<Range<usize>> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if end > start && opens_block(line) {
            pieces.push(start..end);
            start = end;
        }
        end += line.len();
    }
    pieces.push(start..end);
    pieces
}

fn opens_block(line: &str) -> bool {
    let after_keyword = KEYWORDS.iter().find_map(|keyword| line.trim_start().strip_prefix(keyword));
    after_keyword.is_some_and(|rest| rest.trim_start().starts_with(['"', '{']))
}

#[cfg(test)]
mod tests {
    use super::super::syntax::{parse_hcl, parse_json};
    use super::*;

    fn outline(text: &str) -> Vec<(String, usize)> {
        parse_hcl(text).unwrap().root.children.into_iter().map(|node| (node.name, node.line)).collect()
    }

    #[test]
    fn what_only_looks_like_a_block_cuts_nothing() {
        let text = "locals {\n a = <<X\nresource \"a\" \"b\" {\n}\nmodule \"c\" {}\nX\n}\n/*\noutput \"d\" {}\n*/\n\
                    check \"e\" {\n data \"f\" \"g\" {}\n}\nvariable \"h\" {}\nmoved {}";
        let expected = [("locals", 1), ("check", 11), ("variable", 14), ("moved", 15)];
        assert_eq!(outline(text), expected.map(|(name, line)| (name.to_owned(), line)));
    }

    #[test]
    fn a_mistake_has_its_line_in_the_file() {
        let error = parse_hcl("locals {}\nlocals {}\nlocals {\n a = = 1\n}\nlocals {}\n").err().unwrap();
        assert!(error.to_string().starts_with("line 4 is not valid HCL"), "{error}");
    }

    #[test]
    fn only_what_is_beyond_a_limit_is_skipped() {
        let list = format!("[{}1]", "1,".repeat(MOST_IN_BLOCK / 2));
        let document = parse_hcl(&format!("moved {{}}\nlocals {{ a = {list} }}\nmodule \"m\" {{}}\n")).unwrap();
        assert_eq!(document.root.children.iter().map(|node| node.line).collect::<Vec<_>>(), [1, 3]);
        assert_eq!(document.skipped.iter().map(|part| part.line).collect::<Vec<_>>(), [2]);

        let document = parse_json(&format!("{{\"a\": [{}]}}", [&*list; 5].join(","))).unwrap();
        assert_eq!((document.root.children.len(), document.skipped.len()), (0, 1));
    }
}
