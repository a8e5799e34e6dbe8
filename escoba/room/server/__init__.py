"""The room's web server, which phones and the teacher's page reach."""
