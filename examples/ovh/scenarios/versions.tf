terraform {
  required_providers {
    ovh = { source = "ovh/ovh" }
  }
}
