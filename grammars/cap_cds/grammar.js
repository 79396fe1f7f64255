// CAP CDS: `.cds`.
module.exports = require('../cdl/rules.js')('cap_cds', true);
