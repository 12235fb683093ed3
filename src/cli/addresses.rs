//! The source addresses under which tetra's providers are known.

/// Terraform's and OpenTofu's registries: each CLI puts its own in front of an address that has no host.
pub const REGISTRIES: [&str; 2] = ["registry.terraform.io", "registry.opentofu.org"];

/// Our own host and namespace. `.invalid` is reserved (RFC 2606), so nobody can ever publish a provider there.
pub const OWN_NAMESPACE: &str = "tetra.invalid/tetra";

/// An address in lower case, and without its host if that is one of the two registries.
pub fn normalise(address: &str) -> String {
    let address = address.trim().to_lowercase();
    let short = REGISTRIES.iter().find_map(|host| address.strip_prefix(host)?.strip_prefix('/'));
    short.unwrap_or(&address).to_owned()
}
