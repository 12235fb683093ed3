//! Names and record data as people write them, as Designate takes them, and when two are the same.

use std::net::IpAddr;

use crate::framework::prelude::*;

/// The longest string of a TXT record, less the quotes, which Designate counts.
const LONGEST_STRING: usize = 253;
const ENDING_IN_A_NAME: [&str; 6] = ["CNAME", "DNAME", "MX", "NS", "PTR", "SRV"];

/// For the name of a zone or a record set.
pub fn domain_name(attribute: Attribute) -> Attribute {
    attribute.same_as(|a, b| absolute(a).eq_ignore_ascii_case(&absolute(b))).convert(Conversion {
        to_wire: |name| name.as_str().map(absolute).map_or(name, Json::String),
        from_wire: |name| name,
    })
}

/// A single label may be meant relative to the zone, so it is left for Designate to refuse.
fn absolute(name: &str) -> String {
    let name = name.trim();
    if name.contains('.') && !name.ends_with('.') { format!("{name}.") } else { name.to_owned() }
}

/// `name` with its end spelled as `zone` is, if it lies in that zone.
pub fn within(name: &str, zone: &str) -> Option<String> {
    let (labels, end) = name.split_at_checked(name.len().checked_sub(zone.len())?)?;
    end.eq_ignore_ascii_case(zone).then(|| format!("{labels}{zone}"))
}

/// What is sent. Data that Designate takes as it is stays so, and upstream then reads what the configuration says.
pub fn acceptable(kind: &str, data: &str) -> String {
    let (kind, data) = (kind.to_uppercase(), data.trim());
    match kind.as_str() {
        "AAAA" => data.trim_matches(['[', ']']).to_owned(),
        "TXT" | "SPF" if data.contains(char::is_whitespace) || data.len() > LONGEST_STRING + 2 => quoted(data),
        _ if ENDING_IN_A_NAME.contains(&kind.as_str()) => {
            let mut fields: Vec<_> = data.split_whitespace().map(str::to_owned).collect();
            fields.last_mut().into_iter().for_each(|name| *name = absolute(name));
            fields.join(" ")
        }
        _ => data.to_owned(),
    }
}

/// Equal for data that a resolver could not tell apart.
pub fn canonical(kind: &str, data: &str) -> String {
    let (kind, data) = (kind.to_uppercase(), acceptable(kind, data));
    match kind.as_str() {
        "A" | "AAAA" => data.parse::<IpAddr>().map_or(data, |address| address.to_string()),
        "TXT" | "SPF" => quoted(&data),
        _ if ENDING_IN_A_NAME.contains(&kind.as_str()) => data.to_lowercase(),
        _ => data,
    }
}

/// Bare text in quotes, in as many strings as it needs.
fn quoted(text: &str) -> String {
    if text.starts_with('"') {
        return text.to_owned();
    }
    let (mut strings, mut string, mut letters) = (Vec::new(), String::new(), text.chars());
    while let Some(letter) = letters.next() {
        let piece = match letter {
            '\\' => format!("\\{}", letters.next().unwrap_or('\\')),
            '"' => "\\\"".to_owned(),
            other => other.to_string(),
        };
        if string.len() + piece.len() > LONGEST_STRING {
            strings.push(std::mem::take(&mut string));
        }
        string += &piece;
    }
    strings.push(string);
    format!("\"{}\"", strings.join("\" \""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spelling_makes_records_the_same() {
        for (kind, one, other, is_same) in [
            ("AAAA", "[2001:DB8:0::1]", "2001:db8::1", true),
            ("mx", "10  Mail.Example.com", "10 mail.example.com.", true),
            ("MX", "10 mail.example.com.", "20 mail.example.com.", false),
            ("TXT", "v=spf1 -all", "\"v=spf1 -all\"", true),
            ("TXT", "token", "\"token\"", true),
            ("TXT", "Token", "token", false),
            ("TXT", "example.com", "example.com.", false),
        ] {
            assert_eq!(canonical(kind, one) == canonical(kind, other), is_same, "{one} and {other}");
        }
    }

    #[test]
    fn only_what_designate_would_refuse_is_rewritten() {
        assert_eq!(acceptable("TXT", "token"), "token");
        assert_eq!(acceptable("CNAME", "Shop.example.com"), "Shop.example.com.");
        assert_eq!(acceptable("CNAME", "www"), "www");
        assert_eq!(acceptable("TXT", "say \"hi\""), r#""say \"hi\"""#);
        assert_eq!(acceptable("TXT", &"k".repeat(300)), format!("\"{}\" \"{}\"", "k".repeat(253), "k".repeat(47)));
    }
}
