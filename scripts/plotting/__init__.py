"""Draws results. Every statistic comes ready-made from harness/results/json.cc."""
