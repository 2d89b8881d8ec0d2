"""Findings in sentences that a child can follow."""
