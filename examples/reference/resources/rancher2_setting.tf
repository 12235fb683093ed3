resource "rancher2_setting" "product_name" {
  name  = "ui-pl"
  value = "Shop platform"
}

# --- suite ---

after {
  value  = "Shop clusters"
  labels = { team = "shop" }
}

after "replace" {
  name = "shop-contact"
}

suite {
  exempt = {
    "drift.annotations" = "Annotations that Rancher adds are not drift."
  }
}
