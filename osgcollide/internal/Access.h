#pragma once

#include "core/queries/BodyQueries.h"
#include "nodevisitors/Convert.h"
#include "nodevisitors/PartList.h"
#include "osgcollide/Product.h"

namespace osgcollide {

using graph::toCore;
using graph::toOsg;

/// Unwraps the opaque public types. Only the folder that defines a type's inside reads or changes it.
struct Access {
    using MeshData = Mesh::Data;
    using WorldState = World::State;
    using BreakdownData = Breakdown::Data;
    using ProductState = Product::State;

    static const MeshData& data(const Mesh& mesh);
    static const WorldState& state(const World& world) { return *world._state; }
    static WorldState& state(World& world) { return *world._state; }
    static const ProductState& state(const Product& product) { return *product._state; }
    static ProductState& state(Product& product) { return *product._state; }

    static Part part(std::shared_ptr<const graph::PartInfo> info) {
        Part part;
        part._data = std::move(info);
        return part;
    }
    static const graph::PartInfo* info(const Part& part) { return part._data.get(); }

    static std::any& state(ManifoldCache& cache) { return cache._state; }
    static std::any& front(PairCache& cache) { return cache._front; }

    /// Lends out the witness of a cache, which may be null, and puts it back.
    class Witness : public core::BodyWitness {
    public:
        explicit Witness(PairCache* cache) : _cache(cache) {
            if (!cache) return;
            pieces = {cache->_witness[0], cache->_witness[1]};
            indices = {core::LeafOrderIndex{cache->_witness[2]}, core::LeafOrderIndex{cache->_witness[3]}};
        }
        ~Witness() {
            if (_cache) _cache->_witness = {pieces.a, pieces.b, raw(indices[0]), raw(indices[1])};
        }
        Witness(const Witness&) = delete;
        Witness& operator=(const Witness&) = delete;

    private:
        PairCache* _cache;
    };
};

} // namespace osgcollide
