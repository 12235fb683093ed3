//! Images, on Glance.

use std::io::Write;

use serde_json::json;
use tetra_harness::{Apply, Cli, Fail, Fault, Implementation, Plan, Rule, State, block_on};

use crate::support::{Project, Service, scenario};

const FILE: &str = "openstack_images_image_v2.file";
const DATA: &str = "not really a disk";
const DATA_MD5: &str = "684e99cb43ce569100908079f7ee7592";
const XZ: &str = "fd377a585a000004e6d6b4460200210116000000742fe5a30100106e6f74207265616c6c79206120\
                  6469736b00000000f270e65c22109a2d00012911320a700e1fb6f37d010000000004595a";
const ZSTD: &str = "28b52ffd20118900006e6f74207265616c6c792061206469736b";

fn image(label: &str, body: &str) -> String {
    format!(
        r#"
        resource "openstack_images_image_v2" "{label}" {{
          name             = "image: {label}"
          container_format = "bare"
          disk_format      = "raw"
          {body}
        }}
        "#
    )
}

/// Serves the data at `/raw`, `/gz`, `/bz2`, `/xz` and `/zst`, and at `/private` to `me:hunter2`.
fn mirror() -> String {
    use axum::http::{HeaderMap, StatusCode};
    use axum::routing::get;

    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(DATA.as_bytes()).and(bzip2.write_all(DATA.as_bytes())).unwrap();
    let private = |headers: HeaderMap| async move {
        let is_known = headers.get("authorization").is_some_and(|it| it == "Basic bWU6aHVudGVyMg==");
        if is_known { Ok(DATA) } else { Err(StatusCode::UNAUTHORIZED) }
    };
    let files = [
        ("/raw", DATA.into()),
        ("/gz", gzip.finish().unwrap()),
        ("/bz2", bzip2.finish().unwrap()),
        ("/xz", hex::decode(XZ).unwrap()),
        ("/zst", hex::decode(ZSTD).unwrap()),
    ];
    let router =
        files.into_iter().fold(axum::Router::new().route("/private", get(private)), |router, (path, bytes)| {
            router.route(path, get(move || std::future::ready(bytes.clone())))
        });
    block_on(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async { axum::serve(listener, router).await });
        url
    })
}

const LOOKUPS: &str = r#"
    data "openstack_images_image_v2" "file" { name = openstack_images_image_v2.file.name }
    data "openstack_images_image_ids_v2" "tagged" {
      name_regex = "^image"
      owner      = openstack_images_image_v2.file.owner
      properties = { hw_disk_bus = "scsi" }
    }
"#;

#[test]
fn an_image_is_uploaded_and_found() {
    let project = Project::new();
    let config =
        image("file", "local_file_path = \"disk.raw\"\nproperties = { hw_disk_bus = \"scsi\", os_distro = \"one\" }");
    project
        .member()
        .scenario()
        .file("disk.raw", DATA)
        .step(
            Apply::config(config.clone() + LOOKUPS)
                .attr(FILE, "checksum", DATA_MD5)
                .attr("data.openstack_images_image_v2.file", "size_bytes", DATA.len())
                .attr("data.openstack_images_image_v2.file", "properties.os_distro", "one")
                .attr("data.openstack_images_image_ids_v2.tagged", "ids.#", 1),
        )
        // Glance takes changes as JSON pointers.
        .step(Apply::config(config.replace("os_distro", r#""a/b~c""#)).attr(FILE, "properties.a/b~c", "one"))
        .run(Cli::Tofu);
}

#[test]
fn images_come_from_urls_packed_or_not() {
    let (project, mirror) = (Project::new(), mirror());
    let from =
        |label: &str, path: &str, more: &str| image(label, &format!("image_source_url = \"{mirror}/{path}\"\n{more}"));
    let config = ["gz", "bz2", "xz", "zst"].map(|packing| from(packing, packing, "decompress = true")).concat()
        + &from("private", "private", "image_source_username = \"me\"\nimage_source_password = \"hunter2\"")
        + &from("fetched", "raw", "web_download = true");
    let all_intact = |state: &State| {
        assert_eq!(state.managed().iter().map(|it| state.string(it, "checksum")).collect::<Vec<_>>(), [DATA_MD5; 6]);
    };
    project.member().scenario().secrets(["hunter2"]).step(Apply::config(config).check(all_intact)).run(Cli::Tofu);
}

#[test]
fn lost_replies_are_survived_and_a_bad_image_is_not_left_behind() {
    let (project, mirror) = (Project::new(), mirror());
    let (proxy, provider) = project.member().behind_proxy(Service::Image);
    let count = || {
        let images = project.member().api.get(Service::Image, &format!("/v2/images?owner={}", project.id));
        images["images"].as_array().unwrap().len()
    };
    let file = |label: &str| image(label, "local_file_path = \"disk.raw\"");
    let bad = file("file")
        + &image("corrupt", "local_file_path = \"disk.raw\"\nprotected = true")
        + &image("absent", "local_file_path = \"absent.raw\"")
        + &image("unfetched", &format!("image_source_url = \"{mirror}/absent\"\nweb_download = true"));
    proxy.add(Rule::new("POST", "*/images", Fault::ResetAfter));
    proxy.add(Rule::new("PUT", "*/file", Fault::ResetAfter));
    scenario(provider)
        .file("disk.raw", DATA)
        .step(Apply::config(file("file")).check(|_| {
            proxy.assert_all_fired();
            assert_eq!(count(), 1);
            proxy.rewrite(DATA_MD5, "0123456789abcdef0123456789abcdef");
        }))
        .step(
            Fail::apply(bad, "Glance stored data with the MD5")
                .and("Cannot read absent.raw")
                .and("Glance could not take the image's data")
                .check(|state| assert_eq!((state.managed(), count()), (vec![FILE], 1))),
        )
        .step(
            Apply::config(
                file("file") + &image("converted", "local_file_path = \"disk.raw\"\nverify_checksum = false"),
            )
            .attr("openstack_images_image_v2.converted", "checksum", "0123456789abcdef0123456789abcdef"),
        )
        .run(Cli::Tofu);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_state_passes_in_both_directions() {
    use Implementation::{Tetra, Upstream};
    for (from, to, cli) in [(Upstream, Tetra, Cli::Tofu), (Tetra, Upstream, Cli::Terraform)] {
        let body = "local_file_path = \"disk.raw\"\ntags = []\nproperties = { hw_disk_bus = \"scsi\" }";
        let config = image("file", body).replace("image: ", "image-")
            + LOOKUPS
            + r#"output "found" { value = [data.openstack_images_image_v2.file, data.openstack_images_image_ids_v2.tagged.id] }"#;
        let project = Project::new();
        let scenario = project.member().scenario().file("disk.raw", DATA);
        scenario.step(from).step(Apply::config(config)).step(to).step(Plan::empty()).run(cli);
    }
}

/// Glance's link to the next page keeps only the last `tag`.
#[test]
fn a_lookup_by_two_tags_needs_both_on_every_page() {
    const PAGE: usize = 25;
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Service::Image);
    let upload = |name: &str, tags: &[&str]| {
        let image = json!({"name": name, "tags": tags, "disk_format": "raw", "container_format": "bare"});
        let id = api.post(Service::Image, "/v2/images", image)["id"].as_str().unwrap().to_owned();
        let call = api.call(Service::Image, "PUT", &format!("/v2/images/{id}/file"));
        call.header("content-type", "application/octet-stream").bytes(DATA).succeed();
        id
    };
    let both: Vec<_> = (0..=PAGE).map(|number| upload(&format!("both-{number:02}"), &["lts", "tested"])).collect();
    // Newer, and on the second page.
    for tag in ["lts", "tested"] {
        upload(&format!("only-{tag}"), &[tag]);
    }
    let lookups = r#"
        data "openstack_images_image_ids_v2" "all" { tags = ["lts", "tested"] }
        data "openstack_images_image_v2" "newest" {
          tags        = ["lts", "tested"]
          most_recent = true
        }"#;
    scenario(provider)
        .step(Apply::config(lookups).attr("data.openstack_images_image_ids_v2.all", "ids", json!(both)).check(
            |state| {
                assert!(both.contains(&state.id("data.openstack_images_image_v2.newest")));
                assert!(
                    proxy.matching("GET", "*/images").iter().any(|request| format!("{request:?}").contains("marker="))
                );
            },
        ))
        .run(Cli::Tofu);
}
