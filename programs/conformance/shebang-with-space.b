#! /usr/bin/bf --eof=zero
,.