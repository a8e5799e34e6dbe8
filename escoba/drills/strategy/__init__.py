"""Questions about playing well."""
