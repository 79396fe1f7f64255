#!/bin/sh
# Saves objects of one Datasphere space as JSON, with SAP's command line (npm package @sap/datasphere-cli).
# Log in first, with `datasphere login`. This has not been run against a tenant.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 SPACE TYPE NAME..." >&2
    echo "TYPE: task-chains, replication-flows, transformation-flows, data-flows, views, local-tables, remote-tables" >&2
    exit 2
fi
space=$1
type=$2
shift 2

mkdir -p "$space/$type"
for name in "$@"; do
    datasphere objects "$type" read --space "$space" --technical-name "$name" --output "$space/$type/$name.json"
done
