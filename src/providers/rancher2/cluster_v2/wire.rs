//! The values that a provisioning cluster spells differently from its configuration.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::engine::prelude::*;
use crate::planning::rancher2::{blocks, pod_security};
use crate::planning::yaml;
use crate::transport::json::{fields, text};

/// What every attribute of the spec has in common: zero values are not sent, and a block of them is no block.
pub fn sparse(attribute: Attribute) -> Attribute {
    if attribute.is_block && attribute.same_if.is_none() {
        return attribute.same_if(|a, b| blocks::is_blank(a) && blocks::is_blank(b));
    }
    let zero_is_a_choice = attribute.default.as_ref().is_some_and(|default| !default.is_empty());
    if zero_is_a_choice { attribute } else { attribute.omit_empty() }
}

pub fn yaml_mapping(attribute: Attribute) -> Attribute {
    attribute.check(check::text(yaml::is_mapping)).same_as(yaml::same).convert(Conversion {
        to_wire: |given| yaml::parse(text(&given)).unwrap_or_default(),
        from_wire: |mapping| yaml::render(&mapping).into(),
    })
}

/// The same, less the argument that Rancher adds and removes by itself.
pub fn global_config(attribute: Attribute) -> Attribute {
    fn own_part(given: &str) -> Option<Json> {
        yaml::parse(given).ok().map(pod_security::without_argument)
    }
    yaml_mapping(attribute).same_as(|a, b| own_part(a).is_some_and(|a| Some(a) == own_part(b))).convert(Conversion {
        to_wire: |given| own_part(text(&given)).unwrap_or_default(),
        from_wire: |mapping| yaml::render(&mapping).into(),
    })
}

/// An object of Kubernetes, in JSON. Rancher drops its nulls and empty lists.
pub fn json_object(attribute: Attribute) -> Attribute {
    fn parse(given: &str) -> Result<Json, String> {
        fn trim(json: Json) -> Json {
            let says_something = |entry: &Json| !entry.is_null() && entry.as_array().is_none_or(|it| !it.is_empty());
            match json {
                Json::Array(items) => items.into_iter().map(trim).collect(),
                Json::Object(entries) => {
                    entries.into_iter().filter(|(_, it)| says_something(it)).map(|(key, it)| (key, trim(it))).collect()
                }
                other => other,
            }
        }
        match serde_json::from_str(if given.is_empty() { "{}" } else { given }) {
            Ok(object @ Json::Object(_)) => Ok(trim(object)),
            Ok(Json::Null) => Ok(json!({})),
            _ => Err("is not a JSON object".into()),
        }
    }
    attribute.check(check::text(parse)).same_as(|a, b| parse(a).is_ok() && parse(a) == parse(b)).convert(Conversion {
        to_wire: |given| parse(text(&given)).unwrap_or_default(),
        from_wire: |object| object.to_string().into(),
    })
}

/// Blocks that Rancher keeps in a map.
pub const BY_HOSTNAME: Conversion = Conversion {
    to_wire: |list| {
        let keyed = |item: &Json| {
            let mut entry = fields(item.clone());
            (text(&entry.remove("hostname").unwrap_or_default()).to_owned(), Json::Object(entry))
        };
        list.as_array().into_iter().flatten().map(keyed).collect()
    },
    from_wire: |map| {
        let named = |(hostname, entry): (String, Json)| {
            fields(entry).into_iter().chain([("hostname".to_owned(), hostname.into())]).collect::<Json>()
        };
        fields(map).into_iter().map(named).collect()
    },
};

pub const SORTED: Conversion = Conversion {
    to_wire: |mut list| {
        list.as_array_mut().into_iter().for_each(|items| items.sort_by(|a, b| text(a).cmp(text(b))));
        list
    },
    from_wire: |list| list,
};

pub const BYTES: Conversion = Conversion {
    to_wire: |plain| BASE64_STANDARD.encode(text(&plain)).into(),
    from_wire: |encoded| match BASE64_STANDARD.decode(text(&encoded)) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into(),
        Err(_) => encoded,
    },
};

/// Kubernetes takes a text only as a percentage.
pub const COUNT_OR_PERCENTAGE: Conversion =
    Conversion { to_wire: |given| text(&given).parse::<i32>().map_or(given, Json::from), from_wire: |stored| stored };

/// Seconds, as the duration that Go would write.
pub const SECONDS: Conversion = Conversion {
    to_wire: |seconds| match seconds.as_i64().unwrap_or_default() {
        all @ 3600.. => format!("{}h{}m{}s", all / 3600, all / 60 % 60, all % 60).into(),
        all @ 60.. => format!("{}m{}s", all / 60, all % 60).into(),
        all => format!("{all}s").into(),
    },
    from_wire: |duration| match text(&duration).parse::<jiff::SignedDuration>() {
        Ok(parsed) => parsed.as_secs().into(),
        Err(_) => duration,
    },
};

const EFFECTS: [&str; 3] = ["NoExecute", "NoSchedule", "PreferNoSchedule"];
const OPERATORS: [&str; 2] = ["Equal", "Exists"];

/// Upstream accepts any letter case, and Kubernetes only its own.
const KEYWORD: Conversion = Conversion {
    to_wire: |given| {
        let known = EFFECTS.into_iter().chain(OPERATORS).find(|it| it.eq_ignore_ascii_case(text(&given)));
        known.map_or(given, Json::from)
    },
    from_wire: |stored| stored,
};

pub fn effect(attribute: Attribute) -> Attribute {
    attribute.default("NoSchedule").one_of_any_case(EFFECTS).convert(KEYWORD)
}

pub fn operator(attribute: Attribute) -> Attribute {
    attribute.default("Equal").one_of_any_case(OPERATORS).convert(KEYWORD)
}
