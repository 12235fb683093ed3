//! Kubernetes quantities, which Rancher rewrites in their shortest form.

const SUFFIXES: [(&str, f64); 15] = [
    ("Ki", 1024.0),
    ("Mi", (1_u64 << 20) as f64),
    ("Gi", (1_u64 << 30) as f64),
    ("Ti", (1_u64 << 40) as f64),
    ("Pi", (1_u64 << 50) as f64),
    ("Ei", (1_u64 << 60) as f64),
    ("n", 1e-9),
    ("u", 1e-6),
    ("m", 1e-3),
    ("k", 1e3),
    ("M", 1e6),
    ("G", 1e9),
    ("T", 1e12),
    ("P", 1e15),
    ("E", 1e18),
];

pub fn parse(text: &str) -> Result<f64, String> {
    let suffixed = SUFFIXES.iter().find_map(|(suffix, factor)| Some((text.strip_suffix(suffix)?, *factor)));
    let (number, factor) = suffixed.unwrap_or((text, 1.0));
    let amount = number.parse::<f64>().ok().map(|number| number * factor).filter(|amount| amount.is_finite());
    amount.ok_or_else(|| "is not a Kubernetes quantity, such as \"500m\" or \"512Mi\"".into())
}

pub fn same(a: &str, b: &str) -> bool {
    matches!((parse(a), parse(b)), (Ok(a), Ok(b)) if (a - b).abs() <= a.abs() * 4.0 * f64::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_amount_counts() {
        assert!([("0.3", "300m"), ("1024Mi", "1Gi"), ("1e3", "1k")].iter().all(|(a, b)| same(a, b)));
        assert!(![("1G", "1Gi"), ("1m", "1M"), ("", "0"), ("1GB", "1GB")].iter().any(|(a, b)| same(a, b)));
    }
}
