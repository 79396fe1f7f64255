#pragma once

#include "source/secrets_literals.h"

namespace loadlint::secrets {

/// The word in `password: word` or `pwd=word`. In a comment any word counts. Elsewhere code has these forms too, so the
/// word must look like a password, and what surrounds it like prose.
Text secret_in_prose(const NameInText& place);

}  // namespace loadlint::secrets
