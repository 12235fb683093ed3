resource "rancher2_pod_security_admission_configuration_template" "baseline" {
  name        = "shop-baseline"
  description = "Refuses privileged pods, and warns of the rest"
  annotations = { contact = "ops@example.com" }
  labels      = { team = "platform" }

  defaults {
    enforce = "baseline"
    warn    = "restricted"
  }

  exemptions {
    namespaces = ["kube-system", "cattle-system"]
    usernames  = ["system:serviceaccount:ci:deployer"]
  }
}

# --- suite ---

after {
  description = "Strict"
  labels      = { team = "shop" }
  annotations = { owner = "platform" }

  defaults {
    enforce         = "restricted"
    enforce_version = "v1.33"
    audit           = "restricted"
    audit_version   = "v1.32"
    warn_version    = "v1.31"
  }

  exemptions {
    namespaces      = ["kube-system"]
    runtime_classes = ["kata"]
  }
}

after {
  description = null
  exemptions  = null
}

after "replace" {
  name = "shop-strict"
}
