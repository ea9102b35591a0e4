// Finding components by what people type.

#pragma once

#include "osgcollide/Breakdown.h"

#include <map>
#include <span>
#include <unordered_map>

namespace osgcollide {

/// Numbered names. A search reads only those that start as the wanted one does, up to its first wildcard.
class NameIndex {
public:
    /// Its number is the count of those before it.
    void add(const std::string& name);
    const std::vector<std::string>& names() const { return _names; }

    /// Those that are called `name` in any letter case, where `*` stands for any text and `?` for any one byte. If some
    /// match in this very letter case, the others are left out. They are in rising order.
    std::vector<std::uint32_t> matching(const std::string& name) const;

private:
    std::vector<std::string> _names;
    std::map<std::string, std::vector<std::uint32_t>> _byFolded;
};

/// "; the closest are ..." with up to three of the names, or nothing if there are none.
std::string closestTo(std::span<const std::string> names, const std::string& name);

/// Components by the last words of their names and paths, which every spelling that finds one ends with.
class ComponentIndex {
public:
    explicit ComponentIndex(std::span<const Component> components);

    /// As Breakdown::find, among the components that it was made of.
    ComponentId find(std::span<const Component> components, const std::string& name) const;

private:
    std::unordered_map<std::string, std::vector<ComponentId>> _byLastWord;
};

} // namespace osgcollide
