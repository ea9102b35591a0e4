#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace osgcollide {

/// An FBX file is a tree of records, which its binary and its text form hold alike.
struct FbxRecord {
    std::string name = {};
    /// Its first few values as text, since ids are too long for a double. An object's name is "Class::name".
    std::vector<std::string> words = {};
    std::vector<double> numbers = {}; ///< All that are numbers, those of arrays too.
    std::vector<FbxRecord> children = {};

    /// The record that holds all of the file. Throws Error with the cause alone.
    static FbxRecord parse(std::string_view bytes);

    // Each gives an empty one if there is none.
    const FbxRecord& operator[](std::string_view childName) const;
    std::string_view word(std::size_t index) const { return index < words.size() ? words[index] : std::string_view(); }
};

} // namespace osgcollide
