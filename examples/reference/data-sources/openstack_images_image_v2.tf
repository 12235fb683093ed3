data "openstack_images_image_v2" "base" {
  name_regex  = "^base-"
  most_recent = true
}
