//! How much memory a JSON text would take once parsed. Tiny objects take a hundred times their size.

/// A parsed reply may take this many times its size,
pub const MOST_GROWTH: usize = 16;
/// or this much, whichever is more.
pub const ALWAYS_ALLOWED_MIB: usize = 32;

/// A map keeps its entries in nodes of this size, which have room for 11 and are half full after a split.
const MAP_NODE: usize = 640;
const ENTRIES_IN_FIRST_NODE: usize = 11;
const LATER_ENTRY: usize = MAP_NODE / 5;
/// A list has room for four items at first, and then for up to twice as many as it holds.
const NEW_LIST: usize = 144;
const ITEM: usize = 64;
const SMALLEST_ALLOCATION: usize = 32;
/// The parser refuses what is nested deeper.
const DEEPEST_NESTING: usize = 128;

enum Open {
    List,
    Map { entries: usize },
}

pub fn is_excessive(json: &[u8]) -> bool {
    let limit = json.len().saturating_mul(MOST_GROWTH).max(ALWAYS_ALLOWED_MIB << 20);
    json.len().saturating_mul(MAP_NODE) > limit && estimate(json) > limit
}

fn estimate(json: &[u8]) -> usize {
    let (mut total, mut open, mut bytes) = (0usize, Vec::new(), json.iter());
    while let Some(byte) = bytes.next().filter(|_| open.len() <= DEEPEST_NESTING) {
        total = total.saturating_add(match (byte, open.last_mut()) {
            (b'"', _) => SMALLEST_ALLOCATION.max(skip_text(&mut bytes) + SMALLEST_ALLOCATION / 2),
            (b',', Some(Open::List)) => ITEM,
            (b':', Some(Open::Map { entries })) => {
                *entries += 1;
                match *entries {
                    1 => MAP_NODE,
                    2..=ENTRIES_IN_FIRST_NODE => 0,
                    entries if entries == ENTRIES_IN_FIRST_NODE + 1 => 2 * MAP_NODE,
                    _ => LATER_ENTRY,
                }
            }
            (b'[', _) => {
                open.push(Open::List);
                if bytes.as_slice().starts_with(b"]") { 0 } else { NEW_LIST }
            }
            (b'{', _) => {
                open.push(Open::Map { entries: 0 });
                0
            }
            (b']' | b'}', _) => open.pop().map_or(0, |_| 0),
            _ => 0,
        });
    }
    total
}

/// Goes past the closing quote, and gives the text's length.
fn skip_text(bytes: &mut std::slice::Iter<'_, u8>) -> usize {
    let before = bytes.len();
    while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
        bytes.next();
    }
    before - bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list_of(item: &str, mib: usize) -> Vec<u8> {
        format!("[{}{item}]", format!("{item},").repeat((mib << 20) / (item.len() + 1))).into_bytes()
    }

    #[test]
    fn only_a_large_text_of_tiny_values_is_excessive() {
        for tiny in [r#"{"a":1}"#, "[[1]]", "1", r#""a""#] {
            assert!(is_excessive(&list_of(tiny, 2)), "{tiny}");
        }
        assert!(!is_excessive(format!("[{}1]", r#"{"a":1},"#.repeat(10_000)).as_bytes()));

        // The leanest of the real lists: Keystone's role assignments. And structure within a text is no structure.
        let id = "0123456789abcdef0123456789abcdef";
        let assignment = serde_json::json!({
            "role": {"id": id}, "user": {"id": id}, "scope": {"project": {"id": id}},
            "links": {"assignment": format!("https://keystone.example/v3/projects/{id}/users/{id}/roles/{id}")},
        });
        for item in [assignment.to_string(), format!("\"{}\"", r#"{\"a\":1},"#.repeat(50))] {
            assert!(!is_excessive(&list_of(&item, 4)), "{item}");
        }
    }
}
