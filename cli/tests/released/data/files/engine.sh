#!/bin/sh
# A match records a hash of its program. This one stays the same from build to build.
exec leiserchess
