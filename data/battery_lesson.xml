<procedure version="1" model="lesson_hangar.xml" title="Change the battery" passMark="80" timeLimit="600">
  <fastener part="*_screw" holds="top_cowling"/>
  <fastener part="*_nut" holds="battery_bar"/>

  <unordered>
    <step part="front_screw" tool="screwdriver" prompt="Undo the front screw of the top cowling.">
      <move by="0.0995 0 0.0098" turn="720" axis="0.9951847267 0 0.0980171403" about="0 2.38 1.4"/>
    </step>
    <step part="rear_screw" tool="screwdriver" prompt="Undo the rear screw of the top cowling.">
      <move by="0.0995 0 0.0098" turn="720" axis="0.9951847267 0 0.0980171403" about="0 2.1 1.4"/>
    </step>
  </unordered>
  <step part="top_cowling" action="open" prompt="Swing the top cowling open."
        caution="Make sure that the ignition is off before you reach past the propeller."/>
  <unordered>
    <step part="outer_nut" tool="socket" prompt="Take off the outer nut of the battery bar.">
      <move by="0 0 0.08"/>
    </step>
    <step part="inner_nut" tool="socket" prompt="Take off the inner nut of the battery bar.">
      <move by="0 0 0.08"/>
    </step>
  </unordered>
  <step part="battery_bar" prompt="Lift the bar off its studs.">
    <move by="0 0 0.25"/>
  </step>
  <step part="battery" prompt="Lift the battery out." caution="It weighs 11 kg. Keep it upright." timeLimit="120">
    <move by="0 0 0.5"/>
  </step>

  <step part="battery" action="refit" prompt="Lower the new battery into its tray."/>
  <step part="battery_bar" action="refit" prompt="Put the bar back on its studs."/>
  <unordered>
    <step part="outer_nut" action="refit" tool="socket" prompt="Tighten the outer nut."/>
    <step part="inner_nut" action="refit" tool="socket" prompt="Tighten the inner nut."/>
  </unordered>
  <step part="top_cowling" action="close" prompt="Close the top cowling." caution="Leave no tool in the engine bay."/>
  <unordered>
    <step part="front_screw" action="refit" tool="screwdriver" prompt="Do up the front screw."/>
    <step part="rear_screw" action="refit" tool="screwdriver" prompt="Do up the rear screw."/>
  </unordered>
</procedure>
