#pragma once

#include "osgcollide/files/Tracks.h"

#include <chrono>
#include <utility>

namespace osgcollide {

/// Lets the copies of one scene share their tables of tracks, which are large and never change.
class SharedTables {
public:
    /// While it lives, the scenes that this thread loads get their tables from here.
    class Use {
    public:
        explicit Use(SharedTables& tables) : _outer(std::exchange(current(), &tables)) { tables._taken = 0; }
        ~Use() { current() = _outer; }
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;

    private:
        SharedTables* _outer;
    };

    /// Every copy asks for the same tables in the same order.
    template <class Read>
    static std::shared_ptr<const TrackTable> next(const Read& read) {
        SharedTables* const own = current();
        if (!own) return std::make_shared<const TrackTable>(read());
        if (own->_taken == own->_tables.size()) {
            const auto start = std::chrono::steady_clock::now();
            own->_tables.push_back(std::make_shared<const TrackTable>(read()));
            own->_readingTime += std::chrono::steady_clock::now() - start;
        }
        return own->_tables[own->_taken++];
    }

    /// What a later copy is spared.
    std::chrono::duration<double> readingTime() const { return _readingTime; }

private:
    static SharedTables*& current() {
        thread_local SharedTables* tables = nullptr;
        return tables;
    }

    std::vector<std::shared_ptr<const TrackTable>> _tables;
    std::size_t _taken = 0;
    std::chrono::duration<double> _readingTime{};
};

} // namespace osgcollide
