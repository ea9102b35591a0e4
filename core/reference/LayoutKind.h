#pragma once

namespace osgcollide::core {

/// As the public TreeLayout. All but Wide are the published trees of this folder.
enum class LayoutKind { Wide, Binary, NoLeaf, Quantized, QuantizedNoLeaf, Compressed, Oriented };

} // namespace osgcollide::core
