<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="sender" tests="1" failures="0">
  <testcase classname="sender" name="pings on time [link.ping]"/>
</testsuite>
