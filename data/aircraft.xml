<product version="1" model="aircraft.osgt">
  <assembly name="airframe" material="aluminium alloy" motion="fixed"/>
  <assembly name="gear" material="steel" motion="fixed">
    <part name="wheel_right" label="Right main wheel" mass="9" motion="slide" axis="1 0 0" min="0"/>
    <part name="wheel_left" label="Left main wheel" mass="9" motion="slide" axis="-1 0 0" min="0"/>
  </assembly>
  <assembly name="engine" label="Engine" material="cast aluminium" mass="118" motion="free">
    <key name="manual" value="chapter 71"/>
    <part name="air_filter" label="Air filter" material="paper" mass="0.4" motion="free"/>
  </assembly>
  <assembly name="propeller" label="Propeller" material="forged aluminium" mass="16" motion="slide" axis="0 1 0" min="0">
    <key name="torque" value="65 Nm"/>
  </assembly>
  <part name="battery" label="Battery" material="lead-acid" mass="11" motion="free">
    <key name="caution" value="disconnect the earth lead first"/>
  </part>
  <part name="top_cowling" label="Top cowling" material="glass fibre" mass="4"
        motion="hinge" axis="0 -1 0" pivot="-0.63 0 1.41" min="0" max="120"/>
  <part name="bottom_cowling" label="Bottom cowling" material="glass fibre" mass="5" motion="free"/>
</product>
