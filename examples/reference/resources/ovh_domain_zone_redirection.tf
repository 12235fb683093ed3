resource "ovh_domain_zone_redirection" "blog" {
  zone      = "example.com"
  subdomain = "blog"
  type      = "visiblePermanent"
  target    = "https://www.example.com/blog"
}

# --- suite ---

after {
  type        = "invisible"
  title       = "The shop's blog"
  description = "News from the shop"
  keywords    = "news"
}

after "replace" {
  subdomain = "news"
}
