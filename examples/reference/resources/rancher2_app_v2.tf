variable "cluster_id" {
  type = string
}

resource "rancher2_catalog_v2" "podinfo" {
  cluster_id = var.cluster_id
  name       = "podinfo"
  url        = "https://charts.example.com/podinfo"
}

resource "rancher2_app_v2" "podinfo" {
  cluster_id    = var.cluster_id
  namespace     = "demo"
  name          = "podinfo"
  repo_name     = rancher2_catalog_v2.podinfo.name
  chart_name    = "podinfo"
  chart_version = "6.8.0"

  values = <<-YAML
    replicaCount: 2
    ui:
      message: Hello
  YAML
}

# --- suite ---

after {
  chart_version           = "6.9.1"
  values                  = "replicaCount: 3\nglobal: {team: shop}"
  system_default_registry = "registry.example.com"
  cleanup_on_fail         = true
  force_upgrade           = true
  disable_hooks           = true
}

after {
  values = null
}

after "replace" {
  name = "greeter"
}

spelled {
  values = "{ui: {message: 'Hello'}, replicaCount: 2}"
}

rival {
  chart_version = "6.9.2"
}

refused "no chart version found" {
  name          = "unknown"
  chart_version = "1.0.0"
}

suite {
  exempt = {
    "drift.labels"          = "The example has only Rancher's own keys, which are no drift."
    "drift.annotations"     = "The same."
    "changes.chart_version" = "An empty version is none, which keeps the one that is installed."
  }
}
