use super::*;

#[test]
fn bodies_follow_the_declared_paths() {
    let disk =
        Disk::from_value(&value(json!({"id": "d1", "size": 2, "zone": "a", "short_note": "x", "host_ids": ["h"]})));
    assert_eq!(disk.mutable_json(), json!({"size": 2, "shortNote": "x", "hosts": [{"id": "h"}]}));
    assert_eq!(disk.to_json()["location"], json!({"zone": "a"}));
    assert_eq!(disk.changes_json(&disk), None);
}

#[test]
fn silence_clears_only_what_can_change_in_place() {
    let mut disk = Disk::from_value(&value(json!({"zone": "a", "short_note": "x", "snapshot": "s"})));
    disk.absorb(&json!({"size": "3", "snapshot": null, "image": 7})).unwrap();
    assert_eq!((disk.size, disk.image.text()), (3.into(), "7"));
    assert_eq!((disk.zone.text(), disk.snapshot.text(), disk.short_note), ("a", "s", Field::Null));
}

#[test]
fn a_reply_of_the_wrong_type_names_the_attribute() {
    assert_eq!(Disk::from_json(&json!({"rule": [{"port": "ssh"}]})).err().unwrap().attribute, "port");
}
