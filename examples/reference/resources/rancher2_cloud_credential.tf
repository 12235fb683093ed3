variable "aws_access_key" {
  type = string
}

variable "aws_secret_key" {
  type      = string
  sensitive = true
}

resource "rancher2_cloud_credential" "aws" {
  name        = "aws-production"
  labels      = { team = "platform" }
  annotations = { contact = "ops@example.com" }

  amazonec2_credential_config {
    access_key     = var.aws_access_key
    secret_key     = var.aws_secret_key
    default_region = "eu-west-3"
  }
}

# --- suite ---

after {
  name        = "aws-staging"
  description = "For the staging clusters"
  labels      = { team = "shop" }
  annotations = { owner = "platform" }

  amazonec2_credential_config {
    access_key = "AKIASTAGING"
    secret_key = "${var.aws_secret_key}-rotated"
  }
}

after "replace" {
  amazonec2_credential_config = null

  vsphere_credential_config {
    vcenter  = "vcenter.example.com"
    username = "rancher"
    password = var.aws_secret_key
  }
}

spelled {
  name = " aws-production\n"
}

suite {
  exempt = { generated = "The keys are required, and the CLIs generate no sensitive value." }
}
