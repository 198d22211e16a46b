#!/usr/bin/bf-1.0
,.
