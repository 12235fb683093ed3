resource "ovh_storage_efs" "media" {
  ovh_subsidiary = "FR"
  name           = "media"

  plan = [{
    plan_code    = "enterprise-file-storage-premium-1tb"
    duration     = "P1M"
    pricing_mode = "default"
    configuration = [
      { label = "region", value = "eu-west-gra" },
      { label = "network", value = "vrack" },
    ]
  }]
}

# --- suite ---

after {
  name = "pictures"
}

after "replace" {
  plan = [{
    plan_code    = "enterprise-file-storage-premium-1tb"
    duration     = "P1M"
    pricing_mode = "default"
    configuration = [
      { label = "region", value = "eu-west-rbx" },
    ]
  }]
}

suite {
  exempt = {
    "campaign" = "A lost reply may leave an unpaid order, which no plan removes."
  }
}
