#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace osgcollide::core {

template <class Signature>
class FunctionRef;

/// A callable parameter that neither copies nor allocates. It must not outlive the callable.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <class Callable>
    requires std::is_invocable_r_v<Result, const Callable&, Arguments...> FunctionRef(const Callable& callable)
        : _callable(std::addressof(callable)), _call([](const void* target, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const { return _call(_callable, std::forward<Arguments>(arguments)...); }

private:
    const void* _callable;
    Result (*_call)(const void*, Arguments...);
};

/// What a visitor tells the walk that called it.
enum class Walk : bool { Stop, Continue };

} // namespace osgcollide::core
