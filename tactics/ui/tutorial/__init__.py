"""A coach on the battle screen, who teaches from lessons kept beside a scenario."""
