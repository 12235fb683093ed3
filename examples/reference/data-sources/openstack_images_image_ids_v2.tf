data "openstack_images_image_ids_v2" "releases" {
  tag  = "release"
  sort = "created_at:desc"
}
