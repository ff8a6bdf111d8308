"""The processors that own a battle's components."""
