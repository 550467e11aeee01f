"""All that decides a reply. Each request is a machine of phases, between which a search runs."""
