"""Gradient steps and a small inference server. Detour decides what to train on."""
