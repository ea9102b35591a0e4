#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace osgcollide::graph {

/// Why something that is drawn, or would be, is not collided.
enum class Omission : std::uint8_t {
    None,
    ExcludedName,
    Billboard,
    Camera,
    AutoTransform,
    Projection,
    AbsoluteTransform,
    Text,
    Particles,
    InfinitePlane,
    NotLoaded,
    MatrixNotFinite,
    MatrixTooLarge,
    MatrixSingular,
    MatrixProjective,
    IndexOutOfRange,
    VertexNotFinite,
    PartialPrimitive,
    Patches,
    IndirectDraw,
    Instances,
    VertexType,
    ShaderDeformation,
    TooManyTriangles,
};

const char* describe(Omission omission);

struct Omitted {
    Omission reason;
    std::size_t count; ///< Of triangles where those can be counted, else of nodes or primitive sets.

    bool operator==(const Omitted&) const = default;
};

/// An omission, with the path of the part or the name of the node that it is in.
struct Skip {
    std::string path;
    Omitted what;
};

} // namespace osgcollide::graph
