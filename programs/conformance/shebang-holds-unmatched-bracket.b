#!/usr/bin/[
,.