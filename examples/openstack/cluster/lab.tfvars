# Values for the OpenStack lab. Its nodes never boot, so the key is never used.
image      = "lab-image"
public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHRldHJhLWV4YW1wbGUta2V5LW5ldmVyLXVzZWQhISEh operator"
