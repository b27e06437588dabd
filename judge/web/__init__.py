"""The pages: Jinja2 templates, one stylesheet and plain JavaScript. They show what the layers below work out."""
