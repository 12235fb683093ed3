//! Certificates with their keys, which are RSA since Rancher's upstream takes no others.

use std::process::Command;
use std::sync::LazyLock;

pub static KEY_PAIRS: LazyLock<[(String, String); 2]> = LazyLock::new(|| {
    [(); 2].map(|()| {
        let arguments = "req -x509 -newkey rsa:1024 -nodes -subj /CN=shop.example.com -keyout /dev/stdout";
        let pem =
            String::from_utf8(Command::new("openssl").args(arguments.split(' ')).output().unwrap().stdout).unwrap();
        let (key, certificate) = pem.split_at(pem.find("-----BEGIN CERTIFICATE").expect("openssl makes a certificate"));
        (certificate.to_owned(), key.to_owned())
    })
});
