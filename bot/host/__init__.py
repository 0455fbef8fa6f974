"""What the admin runs: serving, set-up, the doctor, backups and the practice table."""
