//! The data sources `openstack_images_image_v2` and `openstack_images_image_ids_v2`.

use super::image::Image;
use crate::clients::openstack::glance;
use crate::providers::openstack::shared::prelude::*;

/// What both data sources search by. Only active images are found.
#[derive(Model)]
struct Filter {
    #[tf(flatten)]
    base: Base,
    /// The exact name.
    #[tf(optional, computed, conflicts_with = ["name_regex"])]
    name: Field<String>,
    /// A regular expression that is found in the name.
    #[tf(optional, local, check = check::regex())]
    name_regex: Field<String>,
    /// Who may use the image.
    #[tf(optional, computed, one_of = ["public", "private", "shared", "community"])]
    visibility: Field<String>,
    /// For shared images: how this project has answered the offer. Glance's default is `accepted`.
    #[tf(optional, unreadable, one_of = ["accepted", "pending", "rejected", "all"])]
    member_status: Field<String>,
    /// The project that owns the image.
    #[tf(optional, computed)]
    owner: Field<String>,
    /// The least size, in bytes.
    #[tf(optional, unreadable, omit_empty)]
    size_min: Field<i64>,
    /// The greatest size, in bytes.
    #[tf(optional, unreadable, omit_empty)]
    size_max: Field<i64>,
    /// The order of the matches, such as `created_at:desc,name`.
    #[tf(default = "name:asc", unreadable)]
    sort: Field<String>,
    /// A tag that the image has.
    #[tf(optional, unreadable)]
    tag: Field<String>,
    /// Tags that the image all has.
    #[tf(optional, computed, set, unsent)]
    tags: Field<Vec<String>>,
    /// Properties that the image all has.
    #[tf(optional, computed, local)]
    properties: Field<Map>,
    /// Searches the hidden images in place of the others.
    #[tf(default = false, omit_empty, keep_if_absent, wire = "os_hidden")]
    hidden: Field<bool>,
    /// What the disk is packed in, such as `bare`.
    #[tf(optional, computed)]
    container_format: Field<String>,
    /// The format of the disk, such as `qcow2`.
    #[tf(optional, computed)]
    disk_format: Field<String>,
}

impl Filter {
    fn amend_query(&self, query: &mut Query) {
        query.iter_mut().filter(|(key, _)| key == "name").for_each(|(_, name)| *name = glance::equal_to(name));
        query.push(("status".into(), "active".into()));
        query.extend(self.tags.items().iter().map(|tag| ("tag".to_owned(), tag.clone())));
    }

    fn matches(&self, image: &Json) -> bool {
        let is_in_name = |pattern| {
            let name = image["name"].as_str();
            regex_lite::Regex::new(pattern).is_ok_and(|pattern| name.is_some_and(|name| pattern.is_match(name)))
        };
        let has_tag = |tag: &str| image["tags"].as_array().is_some_and(|tags| tags.iter().any(|it| it == tag));
        self.name_regex.non_empty().is_none_or(is_in_name)
            && self.tags.items().iter().map(String::as_str).chain(self.tag.non_empty()).all(has_tag)
            && self.properties.get().into_iter().flatten().all(|(key, value)| image[key] == *value)
    }
}

/// Finds one active image.
#[derive(Model)]
pub struct ImageLookup {
    #[tf(flatten)]
    filter: Filter,
    /// Takes the newest of several matches, which would otherwise be an error.
    #[tf(default = false, local)]
    most_recent: Field<bool>,
    #[tf(flatten, only = DETAILS, computed)]
    found: Image,
}

const DETAILS: [&str; 10] = [
    "min_disk_gb",
    "min_ram_mb",
    "protected",
    "checksum",
    "size_bytes",
    "metadata",
    "created_at",
    "updated_at",
    "file",
    "schema",
];

impl Lookup for ImageLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_images_image_v2", Upstream::Sdk, "images/getImage")
        .optional_upstream(&["container_format", "disk_format", "name", "owner", "properties", "visibility"]);
    const DIALECT: &'static dyn Dialect = &glance::IMAGES;

    fn amend_query(&self, query: &mut Query) {
        self.filter.amend_query(query);
    }

    fn matches(&self, image: &Json) -> bool {
        self.filter.matches(image)
    }

    fn take(&mut self, mut found: Found) -> Result<()> {
        if self.most_recent.is_true() {
            found.keep_greatest("created_at");
        }
        let image = found.only()?;
        self.absorb(&image)?;
        self.filter.properties.set(glance::properties(&image));
        Ok(())
    }
}

/// Lists the ids of the active images that match.
#[derive(Model)]
pub struct ImageIds {
    #[tf(flatten, each = Attribute::nullable)]
    filter: Filter,
    /// The ids, in the order of `sort`.
    ids: Field<Vec<String>>,
}

impl Lookup for ImageIds {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_images_image_ids_v2", Upstream::Sdk, "images/getImageIds")
        .optional_upstream(&["container_format", "disk_format", "name", "owner", "properties", "tags", "visibility"])
        .unfilled_upstream(&["container_format", "disk_format", "name", "owner", "properties", "tags", "visibility"]);
    const DIALECT: &'static dyn Dialect = &glance::IMAGES;

    fn amend_query(&self, query: &mut Query) {
        self.filter.amend_query(query);
    }

    fn matches(&self, image: &Json) -> bool {
        self.filter.matches(image)
    }

    fn take(&mut self, found: Found) -> Result<()> {
        self.filter.base.id.set(engine::list_id(&found.ids().join(",")));
        self.ids.set(found.ids());
        Ok(())
    }
}
