"""Pictures for virtual tables and print services, and the kit to publish. A module per target."""
