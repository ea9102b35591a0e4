#pragma once

#include "Training.h"

namespace trainer {

/// Lets someone work on the product with the mouse, until the window is closed.
/// `save` is called whenever a step may have ended.
void showWindow(Training& training, const std::function<void()>& save);

} // namespace trainer
