<?xml version="1.0" encoding="UTF-8"?>
<!-- Openbox with nothing of the user's, and no motion. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
</openbox_config>
