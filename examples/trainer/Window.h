#pragma once

#include "Training.h"

namespace trainer {

/// Lets someone work on the product with the mouse, until the window is closed.
void showWindow(Training& training);

} // namespace trainer
