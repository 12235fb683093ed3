resource "ovh_iploadbalancing_tcp_farm" "mail" {
  service_name = "loadbalancer-7f3a"
  zone         = "all"
  port         = 25
}

resource "ovh_iploadbalancing_refresh" "live" {
  service_name = "loadbalancer-7f3a"
  keepers      = [ovh_iploadbalancing_tcp_farm.mail.id, ovh_iploadbalancing_tcp_farm.mail.zone]
}

# --- suite ---

after "replace" {
  keepers = ["again"]
}

suite {
  exempt = {
    deleted = "A refresh leaves nothing that could be deleted."
    import  = "A refresh leaves nothing that could be imported."
  }
}
