== mean-inside-loop
N: 300..1500
also: dependency-chain
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: m
  <<<:::m=sum(x)/${N}>>>
  do i=1,${N}
    <<<m=sum(x(:${N}+zero*i))/${N}:::>>>
    y(i) = x(i)-m
  end do
  step = bits(y(seven))
end function

== cumulative-by-sum
N: 300..1500
also: dependency-chain
--
real(dp) :: x(${N}),c(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  c(1) = x(1)
  do i=2,${N}
    c(i) = <<<sum(x(:i)):::c(i-1)+x(i)>>>
  end do
  step = bits(c(${N}-zero))
end function

== len-trim-of-long-buffer
N: 300..1500
--
character(20000) :: line
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  integer :: k
  line = ''
  k = 0
  do i=1,${N}
    <<<k=len_trim(line):::>>>
    k = k+1
    line(k:k) = 'x'
  end do
  step = k+ichar(line(seven:seven))
end function
