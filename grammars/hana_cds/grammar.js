// HANA CDS: `.hdbcds` and `.hdbdd`.
module.exports = require('../cdl/rules.js')('hana_cds', false);
