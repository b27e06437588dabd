"""Tables, migrations and stored files."""
